fn f(p: ptr<function, i32>) {
	var a=- -1;let b=a--1;a--;a ++;* p+=* p*-a;_=& &a;_=1 .x;
	if(a<b){return;}else if!(a>b){discard;}
	else{}
	for(;;){break;}
	for(var i=0;i<4;i++){continue;};
	for (var sample_index = first_sample_index; sample_index < sample_count; sample_index += sample_stride) {}
	loop{a>>=1u;continuing{break if a>=b;}}
	@diagnostic(off,derivative_uniformity) while a!=b{{a=b;}}

	switch a{case 0,1,:{return;}
	case 2{
	  a=1;
	}

	default{}}
	switch(a){case 0:{a=1;break;}
	case FIRST_KIND_OF_SEGMENT, SECOND_KIND_OF_SEGMENT, THIRD_KIND_OF_SEGMENT, FOURTH_KIND_OF_SEGMENT, default:{}}

	if position.x < bounds.minimum.x || position.x > bounds.maximum.x || position.y < bounds.minimum.y {
	  return;
	} else if (position.z < bounds.minimum.z && position.z > bounds.maximum.z && position.w < bounds.minimum.w) {
	  return;
	}
}
