<!DOCTYPE set [<!ENTITY more SYSTEM "more.xml">]>
<set><board mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."/>&more;</set>
