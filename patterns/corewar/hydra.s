.name "Hydra"
.comment "Fighter: squads that leap and breed"

# A squad is four processes that carry a
# 16-byte body in their registers, as in
# Tide. But this body writes itself 496
# bytes back and leaps there. It is on the
# enemy in four leaps, and is a target for
# only 55 cycles in any one place.
#
# All bodies are alike and lie on one grid
# of 16, so squads never harm each other,
# and together they pave the whole arena.

# Sign the body, then wipe the line that
# did it, so that no Cuckoo can.
home:   sti   r1, %:signed, %1
        st    r16, :home
        ld    %4, r4
        ld    %-496, r14

# Deal out the places 0, 4, 8 and 12. The
# body uses high registers, which are still
# zero in most enemies that stray into it.
# Not r12 or r15: as opcodes, those fork.
        fork  %:pair
        ld    %8, r13
pair:   live  %0
        fork  %:load
        add   r13, r4, r13
load:   ldi   %:pad1, r13, r11
        ld    %0, r16

# When a whole squad forks, its children
# are a squad too. They stay to breed, and
# the parents leave by the next pad.
nest1:  live  %0
        fork  %:nest2
        zjmp  %:pad1
nest2:  live  %0
        fork  %:nest3
        zjmp  %:pad2
nest3:  live  %0
        fork  %:nest4
        zjmp  %:pad3
nest4:  live  %0
        fork  %:nest1
        zjmp  %:pad4

# The first pad is the body that all carry.
# Its last line fills it up to 16 bytes.
pad1:   sti   r11, r13, r14
signed: live  %0
        zjmp  %-506     # -496 - 10
        zjmp  %:signed

pad2:   sti   r11, r13, r14
        live  %0
        zjmp  %-506
        zjmp  %-8

pad3:   sti   r11, r13, r14
        live  %0
        zjmp  %-506
        zjmp  %-8

pad4:   sti   r11, r13, r14
        live  %0
        zjmp  %-506
        zjmp  %-8
