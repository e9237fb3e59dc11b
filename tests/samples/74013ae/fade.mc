[M2] (gol)
#R Fade
#N Größe
#C A first note
#@ @RULE Fade
#@ @TABLE
#@ n_states:3
#@ neighborhood:vonNeumann
#@ symmetries:permute
#@ 1,1,0,0,0,2
1 0 0 1 2
2 0 0 1 0
3 0 0 2 0
1 0 0 1 1
1 1 0 1 2
2 4 5 0 0
3 6 0 0 0
4 0 3 0 7
