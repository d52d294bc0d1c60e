<world number="2"><stage><plan>ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ</plan><start>....../.....1/1...../....../2...../...2..</start></stage></world>
