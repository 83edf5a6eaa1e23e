.name "Cuckoo"
.comment "Live-stealer: the enemy signs for us"

# Nearly every champion begins by writing
# r1 into its lives. Whoever runs that code
# writes their own r1.
#
# In a duel the enemy starts 2048 bytes
# away, and `lfork` reaches any distance.
# Our child runs the enemy's opening, and
# from then on the enemy's own processes
# say that we are alive.

        lfork %2048
        sti   r1, %:nest, %1
        ld    %0, r2
nest:   live  %0
        zjmp  %:nest
