<?xml version="1.0" encoding="utf-16"?>
<board id="été" mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."/>
