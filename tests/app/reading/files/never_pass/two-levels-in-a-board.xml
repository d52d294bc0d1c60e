<board level="1"><level>7</level><mats>ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ</mats><givens>....../.....1/1...../....../2...../...2..</givens></board>
