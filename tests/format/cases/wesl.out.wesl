import package::lights::{point, spot as cone};
import package::math::{PI};
@if(SHADOWS)
import super::shadows::*;
@else // no shadows
public import {engine::plain::shade, other::noise};
import engine::render::{
    view::{position, direction},
    mesh::transform,
    utilities,
};
import engine::bindings::{
    globals, lights, view, clustered_lights, atmosphere, transmittance_texture,
    transmittance_sampler,
};
@!wildcardable;
@if(HALF)
enable f16;

@if(BINDLESS && !(WEB || MOBILE)) {
    @group(0) @binding(0) var textures: binding_array<texture_2d<f32>>;
} @elif(WEB) {
} @else {
    @if(A)
    @group(0) @binding(0) private var texture: texture_2d<f32>;
}

public struct Vertex {
    @if(UV)
    @location(1) uv: vec2f,
    normal: package::types::Normal,
}

@fragment
@if(MAIN)
public fn f(
    @if(UV)
    uv: vec2f,
    n: vec3f,
) {
    @if(A)
    let a = package::math::scale<f32>(1);
    @else
    (a)++;
    @if(A)
    if a {
        return;
    }
    @else {
        *p = 1;
    }
    for (
        @if(A)
        var i = 0;
        ;
    ) {}
    switch a {
        @if(A)
        case super::FIRST: { return; }
        default: {}
    }
}
