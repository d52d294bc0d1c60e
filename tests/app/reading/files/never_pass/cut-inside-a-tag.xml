<pack><board mats="AAABCD/EEEBCD/FFFBCD" clues="1...2./....../.3...1"/><board mats="AAA
