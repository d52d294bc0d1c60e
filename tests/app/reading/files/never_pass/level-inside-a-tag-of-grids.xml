<board mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."><level><![CDATA[7]]></level></board>
