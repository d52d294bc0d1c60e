<board><level value="7"/><mats>ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ</mats><givens>....../.....1/1...../....../2...../...2..</givens></board>
