.name "Swarm"
.comment "Forker: 256 voices"

# The winner is the player named by the
# very last `live`. One process says it
# every 30 cycles; a crowd that is out of
# step says it nearly all the time.

        sti   r1, %:breed, %1
        sti   r1, %:chant, %1
        ld    %1, r3
        ld    %8, r4    # doublings to go

breed:  live  %0
        fork  %:count
# Only the parent spends these 11 cycles,
# which puts it out of step with its child.
        or    r3, r3, r3
        ld    %1, r3
count:  sub   r4, r3, r4
        zjmp  %:chant
        ld    %0, r16
        zjmp  %:breed

chant:  live  %0
        zjmp  %:chant
