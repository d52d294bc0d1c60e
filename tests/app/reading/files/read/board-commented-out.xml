<set>
<board mats="ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ" givens="....../.....1/1...../....../2...../...2.."/>
<!-- <board mats="ABCDDD/ABCEEE/ABCFFF/GGGHHH/IIIJJJ/KKKLLL" givens="....../.....3/....../....../3...../.2..2."/> -->
</set>
