<g:set xmlns:g="urn:game">
<g:board g:level="7" mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."/>
</g:set>
