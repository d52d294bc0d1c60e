<?xml version="1.0" encoding="Shift_JIS"?>
<board id="畳" mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."/>
