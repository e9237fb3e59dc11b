[M2] (gol; ends at #END)
#R Fade
#N Größe
#C A first note
#@ @RULE Fade
#@ This rule ends at @END.
#@ @TABLE
#@ n_states:3
#@ neighborhood:vonNeumann
#@ symmetries:permute
#@ 1,1,0,0,0,2
#@ @END
1 0 0 1 2
2 0 0 1 0
3 0 0 2 0
1 0 0 1 1
1 1 0 1 2
2 4 5 0 0
3 6 0 0 0
4 0 3 0 7
#END
