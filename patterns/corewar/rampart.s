.name "Rampart"
.comment "Wall: wipes the ground behind it"

# A crawler runs code that it wrote a
# moment ago. `st` takes only 5 cycles, so
# a row of them wipes a strip faster than a
# crawler crosses it. Its processes then
# slide into our loop, where they help with
# the wall and say that we are alive.
#
# The wall also covers our own opening, so
# that no Cuckoo can use it.

        sti   r1, %:guard, %1
        ld    %0, r16

# Each `st` stands 5 bytes further on, so
# 9 less aims at the word before.
guard:  live  %0
        st    r16, -9
        st    r16, -18
        st    r16, -27
        st    r16, -36
        st    r16, -45
        st    r16, -54
        st    r16, -63
        st    r16, -72
        st    r16, -81
        st    r16, -90
        zjmp  %:guard
