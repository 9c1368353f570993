/* Horizon slices with a visibility bitmask (Therrien, Levesque and Gilet,
 * "Screen Space Indirect Lighting with Visibility Bitmask", 2023).
 *
 * A slice is a plane through the line of sight. Its half circle over the
 * surface is cut into sectors, even in the sine of the angle from the normal,
 * and each slab sampled along it closes the sectors that it covers. Pixels are
 * traced a batch at a time, so that the loops over a batch vectorise. */
#include "config.h"

#include "effects/lighting/horizon.h"

#include "effects/lighting/normals.h"

#define BATCH 32
#define SECTORS 30

/* Pixels at a surface's border trace this many phases, not one. */
#define BORDER_PHASES 4

/* Samples nearer than this, in pixels, are taken at full size. */
#define FINE_REACH 40.0f

/* A surface does not shade itself below this slope. */
#define MIN_RISE 0.03f

/* Whole numbers of these parts add up exactly, and so in any order. */
#define EXACT_PARTS 65536.0f

#define EACH(i) for (int i = 0; i < BATCH; i++)

typedef struct
{
  const DwHorizonSearch *search;
  const DwSlabs         *slabs;
  const DwPatch         *patch;
  float                 *openness;
} Tracing;

typedef struct
{
  float x[BATCH], y[BATCH], z[BATCH];
} Vectors;

/* Pixels of one phase. Lengths are in radii. */
typedef struct
{
  int     count, phase;
  int     column[BATCH], row[BATCH];
  float   share[BATCH]; /* of the pixel's result */
  Vectors point, normal, view;
  float   reach[BATCH]; /* the radius, in pixels */
  float   lift[BATCH];  /* the height that quantisation may feign */
  float   closed[BATCH];
} Batch;

typedef struct
{
  float   dx, dy;  /* across the picture */
  Vectors tangent; /* in the slice and the surface */
  float   sine[BATCH], cosine[BATCH]; /* of the normal, from the view */
  float   length[BATCH];              /* of the normal, within the slice */
  float   dither;                     /* of the sectors' borders */
  gint32  closed[BATCH];
} Slice;

/* One sample for each pixel, and the sines of the angles that it covers. */
typedef struct
{
  float column[BATCH], row[BATCH];
  float front[BATCH], back[BATCH];
  float from[BATCH], to[BATCH];
} Samples;

static inline DwVec3
get (const Vectors *vectors, int i)
{
  return (DwVec3){ vectors->x[i], vectors->y[i], vectors->z[i] };
}

static inline void
put (Vectors *vectors, int i, DwVec3 v)
{
  vectors->x[i] = v.x;
  vectors->y[i] = v.y;
  vectors->z[i] = v.z;
}

static inline float
fraction (float value)
{
  return value - (float) (int) value;
}

/* The sectors below `sine`, as 2ⁿ. Made as a float, since not every processor
 * can shift each part of a vector by its own count. */
static inline gint32
sector_bit (float sine, float dither)
{
  const union
  {
    gint32 bits;
    float  value;
  } power = { ((gint32) ((sine + 1.0f) * (0.5f * SECTORS) + dither) + 127)
              << 23 };

  return (gint32) power.value;
}

static void
begin_slice (Slice *restrict slice, const Batch *restrict batch, float angle)
{
  const DwVec3 across = { cosf (angle), sinf (angle), 0.0f };

  slice->dx = across.x;
  slice->dy = -across.y;
  EACH (i)
  {
    const DwVec3 view = get (&batch->view, i), normal = get (&batch->normal, i);
    const DwVec3 skew =
        dw_vec3_sub (across, dw_vec3_scale (view, dw_vec3_dot (across, view)));
    const float  shrink = 1.0f / (dw_vec3_length (skew) + 1e-9f);
    const DwVec3 side = dw_vec3_scale (skew, shrink);
    const float  sine = dw_vec3_dot (normal, side);
    const float  cosine = dw_max (dw_vec3_dot (normal, view), 1e-3f);
    const float  length = sqrtf (sine * sine + cosine * cosine);

    slice->length[i] = length;
    slice->sine[i] = sine / length;
    slice->cosine[i] = cosine / length;
    put (&slice->tangent, i,
         dw_vec3_sub (dw_vec3_scale (side, slice->cosine[i]),
                      dw_vec3_scale (view, slice->sine[i])));
    slice->closed[i] = 0;
  }
}

/* The line that each pixel searches to one side. */
typedef struct
{
  float dx, dy;
  float length[BATCH]; /* pixels; it ends at the radius or the frame */
} Path;

static void
begin_path (Path *restrict path, const DwScene *scene,
            const Batch *restrict batch, float dx, float dy)
{
  const float frame_x = dx > 0.0f ? scene->width - 1 : 0;
  const float frame_y = dy > 0.0f ? scene->height - 1 : 0;

  path->dx = dx;
  path->dy = dy;
  EACH (i)
  path->length[i] =
      dw_min (batch->reach[i], dw_min ((frame_x - batch->column[i]) / dx,
                                       (frame_y - batch->row[i]) / dy));
}

/* Reads the slabs `along` the path, from 0 to 1. */
static void
gather (Samples *restrict samples, const Tracing *tracing,
        const Batch *restrict batch, const Path *restrict path, float along)
{
  const DwScene *scene = tracing->patch->scene;
  const DwSlabs *slabs = tracing->slabs;
  const float    last_x = scene->width - 0.5f, last_y = scene->height - 0.5f;
  int            level[BATCH], column[BATCH], row[BATCH];

  EACH (i)
  {
    const float distance = 1.0f + along * path->length[i];
    const float x = batch->column[i] + 0.5f + path->dx * distance;
    const float y = batch->row[i] + 0.5f + path->dy * distance;
    float       side = 1.0f;

    level[i] = 0;
    for (int n = 0; n < DW_SLAB_LEVELS - 1; n++)
      {
        const gboolean beyond = distance > FINE_REACH * (float) (1 << n);

        level[i] += beyond;
        side += beyond ? side : 0.0f;
      }

    const float shift = 0.5f * side - 0.5f, shrink = 1.0f / side;

    column[i] = (int) (dw_clamp (x + shift, 0.0f, last_x) * shrink);
    row[i] = (int) (dw_clamp (y + shift, 0.0f, last_y) * shrink);
    samples->column[i] = column[i] * side + 0.5f;
    samples->row[i] = row[i] * side + 0.5f;
  }
  EACH (i)
  {
    const DwSlab slab =
        slabs->level[level[i]]
                    [(size_t) row[i] * slabs->width[level[i]] + column[i]];

    samples->front[i] = slab.front;
    samples->back[i] = slab.back;
  }
}

/* The sine of a point's angle from the normal; 1 below the surface. */
static inline float
sine_of (float along, float height)
{
  const float sine = along / sqrtf (along * along + height * height + 1e-20f);

  return height > 0.0f ? dw_clamp (sine, -1.0f, 1.0f) : 1.0f;
}

/* Closes the sectors behind the part of each slab that is within the radius.
 * `side` is 1 or −1. */
static void
close_sectors (Slice *restrict slice, Samples *restrict now,
               const Samples *restrict last, const Tracing *tracing,
               const Batch *restrict batch, float side)
{
  const DwScene *scene = tracing->patch->scene;
  const float    per_radius = 1.0f / tracing->search->radius;
  const float    pixel = 1.0f / scene->camera.pixels_per_unit;
  const float    spread = scene->camera.projection == DW_PERSPECTIVE;
  const float    shift = (1.0f - spread) * per_radius;
  const float    centre_x = 0.5f * scene->width;
  const float    centre_y = 0.5f * scene->height;

  EACH (i)
  {
    /* The sample's line of sight is start + ray × depth, from the point. */
    const float  x = (now->column[i] - centre_x) * pixel;
    const float  y = (centre_y - now->row[i]) * pixel;
    const DwVec3 ray = { x * spread, y * spread, -1.0f };
    const DwVec3 point = get (&batch->point, i);
    const DwVec3 start = { x * shift - point.x - ray.x * point.z,
                           y * shift - point.y - ray.y * point.z, 0.0f };

    /* Depths from the point's own, where the line is within the radius. */
    const float per_square = 1.0f / (ray.x * ray.x + ray.y * ray.y + 1.0f);
    const float middle = -(start.x * ray.x + start.y * ray.y) * per_square;
    const float half = sqrtf (dw_max (
        middle * middle +
            (1.0f - start.x * start.x - start.y * start.y) * per_square,
        0.0f));
    const float front =
        dw_max (now->front[i] * per_radius + point.z, middle - half);
    const float back =
        dw_min (now->back[i] * per_radius + point.z, middle + half);

    const DwVec3 normal = get (&batch->normal, i);
    const DwVec3 tangent = get (&slice->tangent, i);
    const float  stretch = side * slice->length[i];
    const float  along = (start.x * tangent.x + start.y * tangent.y) * stretch;
    const float  along_rate = dw_vec3_dot (ray, tangent) * stretch;
    const float  height =
        start.x * normal.x + start.y * normal.y - batch->lift[i];
    const float height_rate = dw_vec3_dot (ray, normal);
    const float front_along = along + along_rate * front;
    const float front_height = height + height_rate * front;
    const float from = sine_of (
        front_along,
        front_height > MIN_RISE * fabsf (front_along) ? front_height : 0.0f);
    const float to =
        sine_of (along + along_rate * back, height + height_rate * back);
    const gboolean within = (front < back) & (from < 1.0f);

    now->from[i] = within ? from : 1.0f;
    now->to[i] = within ? to : -1.0f;

    /* Slabs that overlap in depth are one body, with no gap between them. */
    const gboolean joined =
        (now->front[i] < last->back[i]) & (last->front[i] < now->back[i]);
    const float low = dw_min (now->from[i], joined ? last->from[i] : 1.0f);
    const float high =
        dw_max (dw_max (now->to[i], joined ? last->to[i] : -1.0f), low);
    const float mid = 0.5f * side * (low + high), reach = 0.5f * (high - low);

    slice->closed[i] |= sector_bit (mid + reach, slice->dither) -
                        sector_bit (mid - reach, slice->dither);
  }
}

/* The ground covers an arc round its own nearest point within the slice. */
static void
close_ground (Slice *restrict slice, const Batch *restrict batch,
              const DwHorizonSearch *search)
{
  const DwVec3 down = dw_vec3_scale (search->ground->up, -1.0f);
  const float  level = search->ground->level / search->radius;

  EACH (i)
  {
    const float height =
        batch->lift[i] - dw_vec3_dot (get (&batch->point, i), down) - level;
    const float along = dw_vec3_dot (get (&slice->tangent, i), down);
    const float rise =
        (dw_vec3_dot (get (&batch->view, i), down) + along * slice->sine[i]) /
        slice->cosine[i];
    const float square = along * along + rise * rise;
    const float half = sqrtf (dw_max (square - height * height, 0.0f));
    const float shrink = 1.0f / (square + 1e-12f);

    /* An end of the arc that is under the surface stops at the horizon. */
    const float from = rise * height + along * half > 0.0f
                           ? (along * height - rise * half) * shrink
                           : -1.0f;
    const float to = rise * height - along * half > 0.0f
                         ? (along * height + rise * half) * shrink
                         : 1.0f;
    const gboolean shows = (height > 0.0f) & (half > 0.0f) &
                           (rise * height + fabsf (along) * half > 0.0f);
    const float low = dw_clamp (from, -1.0f, 1.0f);
    const float high = shows ? dw_clamp (to, low, 1.0f) : low;

    slice->closed[i] |=
        sector_bit (high, slice->dither) - sector_bit (low, slice->dither);
  }
}

/* Slices crowd together at the line of sight, so a sector counts by the sine of
 * its angle from that. */
static void
weigh_sectors (Batch *restrict batch, const Slice *restrict slice)
{
  for (int n = 0; n < SECTORS; n++)
    {
      const float sine = (n + 1.0f - slice->dither) * (2.0f / SECTORS) - 1.0f;
      const float cosine = sqrtf (dw_max (1.0f - sine * sine, 0.0f));
      const gint32 bit = 1 << n;

      EACH (i)
      {
        const float weight =
            slice->length[i] *
            fabsf (sine * slice->cosine[i] + cosine * slice->sine[i]);

        batch->closed[i] += slice->closed[i] & bit ? weight : 0.0f;
      }
    }
}

static void
trace_batch (const Tracing *tracing, Batch *batch)
{
  const DwHorizonSearch *search = tracing->search;
  Slice                  slice;
  Samples                samples[2] = { 0 };

  EACH (i) batch->closed[i] = 0.0f;
  for (int n = 0; n < search->slices; n++)
    {
      const int turn = n * DW_N_PHASES + batch->phase;

      begin_slice (&slice, batch,
                   G_PI * (turn + 0.5f) / (search->slices * DW_N_PHASES));
      slice.dither = 0.02f + 0.96f * fraction (0.5f + turn * 0.7548777f);
      for (int side = -1; side <= 1; side += 2)
        {
          const float jitter = fraction (0.75f + 0.25f * side + turn * 0.618034f);

          Path path;

          begin_path (&path, tracing->patch->scene, batch, side * slice.dx, side * slice.dy);
          EACH (i) samples[1].back[i] = 0.0f;
          for (int step = 0; step < search->steps; step++)
            {
              const float along = (step + jitter) / search->steps;

              gather (&samples[step & 1], tracing, batch, &path, along * along);
              close_sectors (&slice, &samples[step & 1], &samples[~step & 1],
                             tracing, batch, side);
            }
        }
      if (search->ground)
        close_ground (&slice, batch, search);
      weigh_sectors (batch, &slice);
    }

  for (int i = 0; i < batch->count; i++)
    {
      const float closed =
          batch->share[i] * batch->closed[i] * (2.0f / SECTORS) / search->slices;

      tracing->openness[dw_patch_index (tracing->patch, batch->column[i],
                                        batch->row[i])] -=
          (int) (closed * EXACT_PARTS) / EXACT_PARTS;
    }
  batch->count = 0;
}

static void
add_pixel (const Tracing *tracing, Batch *batch, int x, int y, DwVec3 normal,
           float share)
{
  const DwScene *scene = tracing->patch->scene;
  const float    radius = tracing->search->radius;
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  const DwVec3   view = dw_scene_to_camera (scene, x + 0.5f, y + 0.5f);
  const int      i = batch->count++;

  batch->column[i] = x;
  batch->row[i] = y;
  batch->share[i] = share;
  put (&batch->point, i,
       dw_vec3_scale (dw_scene_point (scene, x + 0.5f, y + 0.5f, z),
                      1.0f / radius));
  put (&batch->normal, i, normal);
  put (&batch->view, i, view);
  batch->reach[i] = dw_min (radius / (dw_scene_footprint (scene, z) * view.z),
                            MAX (scene->width, scene->height));
  batch->lift[i] = dw_scene_depth_step (scene, z) *
                   fabsf (dw_vec3_dot (normal, view)) / radius;
  if (batch->count == BATCH)
    trace_batch (tracing, batch);
}

static void
trace_pixel (const Tracing *tracing, Batch *batches, int x, int y)
{
  const DwScene *scene = tracing->patch->scene;
  const size_t   index = dw_scene_index (scene, x, y);
  const int      phase = dw_phase (x, y);

  tracing->openness[dw_patch_index (tracing->patch, x, y)] = 1.0f;
  if (dw_is_sky (scene->depth[index]))
    return;

  if (!dw_patch_is_border (tracing->patch, x, y))
    {
      add_pixel (tracing, &batches[phase], x, y, scene->normal[index], 1.0f);
      return;
    }

  const DwVec3 normal = dw_unmixed_normal (scene, x, y);

  for (int n = 0; n < DW_N_PHASES; n += DW_N_PHASES / BORDER_PHASES)
    add_pixel (tracing, &batches[(phase + n) % DW_N_PHASES], x, y, normal,
               1.0f / BORDER_PHASES);
}

static void
trace_rows (int start, int end, gpointer data)
{
  const Tracing      *tracing = data;
  const GeglRectangle area = tracing->patch->area;
  g_autofree Batch   *batches = g_new0 (Batch, DW_N_PHASES);

  for (int phase = 0; phase < DW_N_PHASES; phase++)
    batches[phase].phase = phase;

  /* Down each column first: a batch's pixels then share most of their samples'
   * cache lines. */
  for (int x = area.x; x < area.x + area.width; x++)
    for (int y = area.y + start; y < area.y + end; y++)
      trace_pixel (tracing, batches, x, y);

  for (int phase = 0; phase < DW_N_PHASES; phase++)
    if (batches[phase].count > 0)
      trace_batch (tracing, &batches[phase]);
}

gboolean
dw_horizon_trace (const DwHorizonSearch *search, const DwSlabs *slabs,
                  const DwPatch *patch, float *openness, DwJob *job,
                  GError **error)
{
  return dw_parallel_for (job, patch->area.height, DW_BAND_ROWS, trace_rows,
                          &(Tracing){ search, slabs, patch, openness }, error);
}
