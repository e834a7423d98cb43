/*{ "INPUTS": [{ "NAME": "speed", "TYPE": "float", "DEFAULT": 1 },
             { "DEFAULT": [1, 0, 0, 1], "NAME": "tint", "TYPE": "color" }] }*/
void main() { gl_FragColor = tint * speed; }
