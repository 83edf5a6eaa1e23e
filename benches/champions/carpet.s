.name "carpet"
.comment "Never stops forking. Each child bombs the same cells, out of step with the others."

        sti     r1, %:breed, %1
        sti     r1, %:bomb, %1
        ld      %-1, r2
        ld      %168430090, r3
        ld      %0, r16
breed:  live    %0
        fork    %:breed
        live    %0
        fork    %:bomb
        zjmp    %:breed
bomb:   live    %0
        st      r2, -500
        st      r3, -460
        st      r2, -420
        st      r3, -380
        st      r2, -340
        st      r3, -300
        st      r2, 300
        st      r3, 340
        st      r2, 380
        st      r3, 420
        st      r2, 460
        st      r3, 500
        zjmp    %:bomb
