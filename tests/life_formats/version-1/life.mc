[M2] (zeroplayer 0.1.0)
#R B3/S23
#G 10
#C [[ RLE g o! RLE g bo$2bo$3o! PASTET 4 20 PASTE g 9 -4 LABEL -2 6 8 "a" ]]
#C [[ PASTEMODE COPY PASTET 21 PASTE 5b$2bo$5b! -4 4 KILLGLIDERS XOFFSET 3 ]]
$$$$$....*$..*.*$...**$
4 0 0 0 1
5 0 0 2 0
6 0 0 3 0
$$$$.....**$.....**$
4 0 5 0 0
5 0 6 0 0
6 0 7 0 0
7 0 4 8 0
