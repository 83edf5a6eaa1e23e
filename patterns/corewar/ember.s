.name "Ember"
.comment "Survivor: three lines"

# A `live` counts for the player whose
# number it holds, and you learn yours only
# when the battle starts: it is in r1. So
# the first line writes r1 six bytes on,
# just past the opcode of the second.
#
# The fork starts a child at the top. The
# parent walks off and dies, but the line
# goes on.

spark:  st    r1, 6
        live  %0
        fork  %:spark
