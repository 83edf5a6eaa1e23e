.name "Tide"
.comment "Crawler: paves the arena with lives"

# Nomad needs a loop, because a process
# moves four bytes at a time. Four of them
# move sixteen with one `sti`: each holds a
# word of the body in r2, and that word's
# place in r3.
#
# The body writes itself just past its own
# end, and walks on into the copy. An enemy
# that is overrun finds nothing left to run
# but our lives.

        sti   r1, %:first, %1
        sti   r1, %:second, %1
        ld    %4, r4

# Each parent adds to r3 what its child
# skips, which deals out 0, 4, 8 and 12.
        fork  %:pair
        ld    %8, r3
pair:   live  %0
        fork  %:load
        add   r3, r4, r3
load:   ldi   %:body, r3, r2

body:   sti   r2, r3, %16
first:  live  %0
second: live  %0
