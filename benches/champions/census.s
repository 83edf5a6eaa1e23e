.name "census"
.comment "The worst case: each of its 65,536 processes has its own number in r4, so no two are alike."

        sti     r1, %:grow, %1
        sti     r1, %:stay, %1
        ld      %1, r2
        ld      %17, r3
grow:   live    %0
        sub     r3, r2, r3
        zjmp    %:stay
        add     r4, r4, r4
        fork    %:again
        add     r4, r2, r4
again:  ld      %0, r16
        zjmp    %:grow
stay:   live    %0
        zjmp    %:stay
