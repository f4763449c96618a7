image: a.pgm
resolution: 0.5
origin: [1, 2, 0.5]
negate: 0
mode: trinary
free_thresh: 0.2
~~~P2
3 2
255
254 205 0
254 254 254
