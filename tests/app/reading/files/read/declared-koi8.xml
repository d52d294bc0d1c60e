<?xml version="1.0" encoding="KOI8-R"?>
<board id="первая" mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."/>
