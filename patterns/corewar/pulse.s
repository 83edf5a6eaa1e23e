.name "Pulse"
.comment "Loop: a live every 30 cycles"

# The only jump is `zjmp`, and it jumps
# only while the carry is set. Loading a
# zero sets it, and nothing in the loop
# clears it again.

# Sign the live with our number.
        sti   r1, %:beat, %1
        ld    %0, r2
beat:   live  %0
        zjmp  %:beat
