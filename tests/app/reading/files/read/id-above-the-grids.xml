<board id="a"><data><mats>ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ</mats><givens>....../.....1/1...../....../2...../...2..</givens></data></board>
