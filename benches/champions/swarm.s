.name "swarm"
.comment "Doubles 15 times, then every process lives in the same short loop."

        sti     r1, %:grow, %1
        sti     r1, %:stay, %1
        ld      %1, r2
        ld      %16, r3
grow:   live    %0
        sub     r3, r2, r3
        zjmp    %:stay
        fork    %:grow
        ld      %0, r16
        zjmp    %:grow
stay:   live    %0
        zjmp    %:stay
