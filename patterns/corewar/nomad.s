.name "Nomad"
.comment "Replicator: copies itself ahead"

# No write reaches further than 511 bytes,
# so to touch the enemy you must travel.
# Nomad copies its 48 bytes, four at a
# time, 406 bytes ahead, and moves in. Its
# fifth copy lands on the enemy of a duel.

# The copies inherit the signature.
        sti   r1, %:copy, %1
        ld    %4, r4    # bytes in a word
        ld    %48, r5   # bytes to copy

camp:   ld    %0, r2    # bytes copied
copy:   live  %0
        ldi   %:camp, r2, r3
# 388 is 406 less the 18 from `camp`.
        sti   r3, %388, r2
        add   r2, r4, r2
# Zero, and so carry, when all is copied.
        xor   r2, r5, r3
        zjmp  %372      # 406 - 34
        xor   r3, r3, r3
        zjmp  %:copy
