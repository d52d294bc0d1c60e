<set xmlns:xi="urn:include"><board><mats>ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ</mats><givens>....../.....1/1...../....../2...../...2..</givens></board><xi:include href="more.xml"/></set>
