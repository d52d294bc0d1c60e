<!DOCTYPE set [<!ENTITY room "ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ">]>
<set><board id="a&amp;b" mats="&room;" givens="....../.....1/1...../....../2...../...2.."/></set>
