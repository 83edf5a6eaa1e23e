.name "carpet"
.comment "Doubles 16 times, each half a little out of step. Then all bomb the same cells."

        sti     r1, %:grow, %1
        sti     r1, %:bomb, %1
        ld      %1, r2
        ld      %17, r3
        ld      %168430090, r4
grow:   live    %0
        sub     r3, r2, r3
        zjmp    %:bomb
        fork    %:again
        ldi     %0, %0, r16
        or      r2, r2, r16
again:  ld      %0, r16
        zjmp    %:grow
bomb:   live    %0
        st      r4, -500
        st      r1, -460
        st      r4, -420
        st      r1, -380
        st      r4, -340
        st      r1, -300
        st      r4, 300
        st      r1, 340
        st      r4, 380
        st      r1, 420
        st      r4, 460
        st      r1, 500
        zjmp    %:bomb
