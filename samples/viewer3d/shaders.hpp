#pragma once

namespace sample {

// Every shader starts with this. With no haze, the sky is one plain colour.
inline constexpr const char* shader_preamble = R"(#version 330 core
uniform mat4 view_projection;
uniform vec3 to_sun, up;
uniform float haze;

vec3 sky(vec3 direction) {
  float height = max(dot(direction, up), 0), glow = pow(max(dot(direction, to_sun), 0), 6);
  vec3 blue = mix(vec3(0.66, 0.78, 0.9), vec3(0.1, 0.3, 0.78), 1 - exp(-4 * height));
  return haze == 0 ? vec3(0.3185, 0.6038, 1) : blue + glow * vec3(0.4, 0.3, 0.15);
}

vec3 encoded(vec3 light) {
  light = clamp(light, 0, 1);
  return mix(1.055 * pow(light, vec3(1 / 2.4)) - 0.055, 12.92 * light, step(light, vec3(0.0031308)));
}
)";

// One triangle covers the screen.
inline constexpr const char* sky_vertex_shader = R"(
out vec3 direction;

void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
  direction = (inverse(view_projection) * gl_Position).xyz;
}
)";

inline constexpr const char* sky_fragment_shader = R"(
in vec3 direction;
out vec4 pixel;

void main() { pixel = vec4(encoded(sky(normalize(direction))), 1); }
)";

// `pose` holds the joints' matrices, and then the weights of the morph targets. `mesh` is all the
// mesh's cooked bytes, so that the targets can be read from where they lie.
inline constexpr const char* vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec2 second_uv;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 joints[2];
layout(location = 7) in vec4 weights[2];
layout(location = 9) in mat4 copy;
uniform mat4 model;
uniform vec4 grids[3];  // An origin, and then a step: for positions, and for each set of UVs.
uniform samplerBuffer pose, mesh;
uniform int joint_count, target_count, vertex_count, morph_positions, morph_normals;
out Surface { vec3 position; vec3 normal; vec2 uvs[2]; vec4 color; } surface;

vec3 morph(int start, int target) {
  int at = start + 3 * (target * vertex_count + gl_VertexID);
  vec3 move = vec3(texelFetch(mesh, at).r, texelFetch(mesh, at + 1).r, texelFetch(mesh, at + 2).r);
  return start == 0 ? vec3(0) : move * texelFetch(pose, 4 * joint_count + target / 4)[target % 4];
}

void main() {
  vec3 place = grids[0].xyz + grids[0].w * position, facing = normal;
  for (int target = 0; target < target_count; ++target) {
    place += morph(morph_positions, target);
    facing += morph(morph_normals, target);
  }
  mat4 skin = mat4(joint_count == 0 ? 1 : 0);
  for (int each = 0; each < 8 && joint_count != 0; ++each) {
    int at = 4 * int(joints[each / 4][each % 4]);
    skin += weights[each / 4][each % 4] * mat4(texelFetch(pose, at), texelFetch(pose, at + 1),
                                               texelFetch(pose, at + 2), texelFetch(pose, at + 3));
  }
  mat4 matrix = copy * model * skin;
  surface.position = vec3(matrix * vec4(place, 1));
  surface.normal = facing == vec3(0) ? facing : normalize(transpose(inverse(mat3(matrix))) * facing);
  surface.uvs = vec2[](grids[1].xy + grids[1].zw * uv, grids[2].xy + grids[2].zw * second_uv);
  surface.color = color;
  gl_Position = view_projection * vec4(surface.position, 1);
}
)";

// The eye is at the origin. There is one sun, and a light from all around that is bluer from above.
inline constexpr const char* fragment_shader = R"(
in Surface { vec3 position; vec3 normal; vec2 uvs[2]; vec4 color; } surface;
uniform sampler2D maps[5];  // Base colour, metallic-roughness, normal, occlusion and emissive.
uniform mat3x2 uv_transforms[5];
uniform int uv_sets[5];  // -1 means that there is no map.
uniform float scales[5];
uniform vec4 base_color;
uniform vec3 emissive;
uniform float metallic, roughness, alpha_cutoff;
uniform bool is_unlit;
out vec4 pixel;

vec2 uv_of(int map) { return uv_transforms[map] * vec3(surface.uvs[max(uv_sets[map], 0)], 1); }
#define READ(map) (uv_sets[map] < 0 ? vec4(1) : texture(maps[map], uv_of(map)))

// The tangents come from how the UVs change across the screen, so a mesh needs none.
vec3 facing() {
  vec3 across = dFdx(surface.position), up = dFdy(surface.position);
  vec3 n = surface.normal == vec3(0) ? normalize(cross(across, up))
                                     : normalize(gl_FrontFacing ? surface.normal : -surface.normal);
  vec2 uv_across = dFdx(uv_of(2)), uv_up = dFdy(uv_of(2)), xy = READ(2).xy * 2 - 1;
  vec3 u = cross(up, n) * uv_across.x + cross(n, across) * uv_up.x;
  vec3 v = cross(up, n) * uv_across.y + cross(n, across) * uv_up.y;
  float size = sqrt(max(dot(u, u), dot(v, v)));
  if (uv_sets[2] < 0 || size == 0) return n;
  return normalize((u * xy.x - v * xy.y) / size * scales[2] + n * sqrt(max(1 - dot(xy, xy), 0)));
}

void main() {
  vec4 base = base_color * surface.color * READ(0);
  vec3 n = facing(), halfway = normalize(to_sun - normalize(surface.position));
  float metal = metallic * READ(1).b, spread = pow(max(roughness * READ(1).g, 0.1), 4);
  float lobe = pow(max(dot(n, halfway), 0), 2) * (spread - 1) + 1;
  vec3 shine = mix(vec3(0.04), base.rgb, metal) * spread / (4 * lobe * lobe);
  vec3 around = mix(vec3(0.26, 0.25, 0.22), vec3(0.36, 0.42, 0.52), 0.5 + 0.5 * dot(n, up));
  vec3 light = around * base.rgb * mix(1, READ(3).r, scales[3]) + emissive * READ(4).rgb +
               vec3(1, 0.92, 0.78) * max(dot(n, to_sun), 0) * (base.rgb * (1 - metal) + shine);
  if (base.a < alpha_cutoff) discard;
  float clear = exp(-haze * length(surface.position));
  pixel = vec4(encoded(mix(sky(normalize(surface.position)), is_unlit ? base.rgb : light, clear)), base.a);
}
)";

}  // namespace sample
