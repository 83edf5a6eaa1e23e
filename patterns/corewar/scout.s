.name "Scout"
.comment "Scanner: finds the next player"

# Cuckoo guesses where the enemy is, and is
# wrong with three players. `lldi` reads at
# any distance, and sets the carry when it
# finds only zeros. Scout looks wherever a
# neighbour can start, and sends a child to
# steal the lives of the first it finds.
#
# A distance counts from the instruction
# that holds it. `lldi` can add `%:home` to
# count from our first byte; `lfork` needs
# its own address taken off beforehand.

home:   sti   r1, %:rest, %1
# Four players?
        lldi  %:home, %1024, r2
        zjmp  %:three
        lfork %1007     # 1024 - 17
        ld    %0, r2
        zjmp  %:rest

three:  lldi  %:home, %1365, r2
        zjmp  %:two
        lfork %1325     # 1365 - 40
        ld    %0, r2
        zjmp  %:rest

two:    lfork %1995     # 2048 - 53

rest:   live  %0
        zjmp  %:rest
