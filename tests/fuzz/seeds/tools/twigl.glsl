for(float i=0.;i++<3.;)o.rgb+=hsv(t,.5,snoise2D(FC.xy/r*rotate2D(i)));
