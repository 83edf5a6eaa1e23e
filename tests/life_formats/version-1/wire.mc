[M2] (zeroplayer 0.1.0)
#R WireWorld
#G 4
#C The script's pastes of generation 0 are in the cells.
#C [[ PASTET EVERY 9 PASTE BA! 4 4 ]]
1 0 0 3 3
2 0 0 1 1
3 0 2 0 0
1 0 0 2 1
2 0 0 4 1
3 5 2 0 0
4 3 6 0 0
5 7 0 0 0
6 8 0 0 0
7 0 0 0 9
