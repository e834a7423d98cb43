/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }, { "NAME": "mode", "TYPE": "long", "VALUES": [0, 1], "LABELS": ["a", "b"] }],
    "PASSES": [{ "TARGET": "half", "WIDTH": "floor($WIDTH / 2.)", "PERSISTENT": true }, {}] }*/
void main() { gl_FragColor = PASSINDEX == mode ? IMG_THIS_PIXEL(inputImage) : IMG_NORM_PIXEL(half, isf_FragNormCoord) / TIME; }
