<pack><board mats="AAABCD/EEEBCD/FFFBCD" clues="1...2./....../.3...1"/><board id="2"><mat at="1"/></board></pack>
