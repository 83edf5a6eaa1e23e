.name "drift"
.comment "Breeds for 22 generations. Its children fight over cells and rewrite their own loop."

        sti     r1, %:breed, %1
        ld      %1, r2
        ld      %22, r3
breed:  live    %0
        sub     r3, r2, r3
        zjmp    %:fight
        fork    %:again
        sub     r3, r2, r3              # the parent skips a generation
        zjmp    %:fight
        add     r4, r2, r4              # and so has another value to write
again:  ld      %0, r16
        zjmp    %:breed
fight:  live    %0
        sti     r1, %:fight, %1
        sti     r4, %:fight, %1
        st      r4, 100
        st      r1, 97
        ld      92, r5
        sti     r5, r4, %200
        ld      %0, r16
        zjmp    %:fight
