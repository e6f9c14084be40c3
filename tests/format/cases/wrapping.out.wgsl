fn f() {
    let joined = mix(a, b, t);
    let one_hundred_columns_in_all = textureSampleLevel(the_texture, the_sampler, position.xy, 0.0);
    let one_hundred_and_one_columns =
        textureSampleLevel(the_texture, the_sampler, position.xy, 0.0);
    let 色色色色色色色色色色色色色 = textureSampleLevel(the_texture, the_sampler, position.xy, 0.0);
    let 色色色色色色色色色色色色色_ =
        textureSampleLevel(the_texture, the_sampler, position.xy, 0.0);
    let color = textureSampleGrad(
        base_color_texture,
        base_color_sampler,
        coordinates,
        derivative_x,
        derivative_y,
    ).rgb;
    let normal = normalize(cross(
        second_vertex.position - first_vertex.position,
        third_vertex.position - first_vertex.position,
    ));
    let length = sqrt(
        difference.x * difference.x
        + difference.y * difference.y
        + difference.z * difference.z
        + epsilon,
    );
    let lit = ambient_light * occlusion
        + diffuse_light * shadow_factor * base_color
        - specular_light * fresnel_term;
    let mean = (
        first_sample * first_weight
        + second_sample * second_weight
        + third_sample * third_weight
        + bias
    ) / total;
    let scaled = exposure * tone_map(
        incoming_radiance,
        white_point_of_the_scene,
        contrast_of_the_toe,
        contrast_of_shoulder,
    );
    let sum = s0 + s1 + s2 + s3 + s4 + s5 + s6 + s7 + s8 + s9 + s10 + s11 + s12 + s13 + s14 + s15
        + s16 + s17 + s18 + s19;
    let roughness = all_the_materials[material_indices[slot_of_this_instance].material]
        .clearcoat_perceptual_roughness;
    histogram[
        first_bin_of_this_workgroup
        + bins_for_each_invocation * local_invocation_index
        + offset_in_bins
    ] = 0u;
    let primes = array(
        2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89,
        97,
    );
    let to_xyz = mat3x3f(
        0.41239080, 0.21263901, 0.01933082,
        0.35758434, 0.71516868, 0.11919478,
        0.18048079, 0.07219232, 0.95053215,
    );
    var a_name_and_a_type_that_fill_the_line_between_them_to_the_very_end: array<vec4<f32>, 16> =
        array<
            a_type_whose_name_is_so_long_that_it_needs_a_line,
            a_count_whose_name_is_just_as_long_as_that
        >();
    return is_inside_the_frustum
        && (is_facing_the_camera || is_double_sided)
        && distance_to_the_camera < far_plane;
}
