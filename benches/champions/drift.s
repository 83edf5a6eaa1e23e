.name "drift"
.comment "Its children fight over the same cells, then wander the arena and run whatever they find."

        sti     r1, %:breed, %1
        ld      %16777216, r2           # the bytes of a live
        ld      %786432, r3             # the bytes of a fork
        ld      %0, r16
breed:  live    %0
        fork    %:breed
        live    %0
        fork    %:leave
        zjmp    %:breed
leave:  live    %0
        st      r2, 100
        st      r3, 97
        st      r2, 200
        st      r1, 196
        st      r3, 300
        st      r2, 293
