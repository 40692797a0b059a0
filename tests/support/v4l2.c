// A mock V4L2 device at /dev/video77, for LD_PRELOAD.
//
// V4L2_MODES lists what it offers, its default first: "YUYV:256x192 YUYV:256x384". Each frame is the
// start of the file V4L2_FRAME. After V4L2_FRAMES of them, if that is set, it stalls.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { BUFFERS = 32, BUFFER_BYTES = 1 << 20, PERIOD_US = 40000 };

static int device = -1, sent;
static struct v4l2_pix_format format;

// As a driver does, it takes the mode that is asked for, or else its default.
static void choose(struct v4l2_pix_format *wanted) {
  const char *modes = getenv("V4L2_MODES");
  char code[5] = "";
  unsigned w, h;
  int length, is_first = 1;
  for (; sscanf(modes, " %4[^:]:%ux%u%n", code, &w, &h, &length) == 3; modes += length) {
    unsigned pixels = v4l2_fourcc(code[0], code[1], code[2], code[3] ? code[3] : ' ');
    if (is_first || (pixels == wanted->pixelformat && w == wanted->width && h == wanted->height))
      format = (struct v4l2_pix_format){w, h, pixels, V4L2_FIELD_NONE, 2 * w, 2 * w * h};
    is_first = 0;
  }
  *wanted = format;
}

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  if (strcmp(path, "/dev/video77"))
    return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, "open64"))(path, flags, mode);
  device = memfd_create("video77", 0), sent = 0;
  choose(&(struct v4l2_pix_format){0});
  return ftruncate(device, BUFFERS * BUFFER_BYTES) ? -1 : device;
}

static int next_frame(struct v4l2_buffer *buffer) {
  static char frame[BUFFER_BYTES];
  if (getenv("V4L2_FRAMES") && sent >= atoi(getenv("V4L2_FRAMES"))) return errno = EAGAIN, -1;
  usleep(PERIOD_US);
  FILE *file = fopen(getenv("V4L2_FRAME"), "rb");
  buffer->bytesused = fread(frame, 1, format.sizeimage, file);
  fclose(file);
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  buffer->timestamp = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
  buffer->index = sent++ % BUFFERS;
  return pwrite(device, frame, buffer->bytesused, buffer->index * BUFFER_BYTES) < 0 ? -1 : 0;
}

int ioctl(int file, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *data = va_arg(rest, void *);
  va_end(rest);
  if (file != device)
    return ((int (*)(int, unsigned long, ...))dlsym(RTLD_NEXT, "ioctl"))(file, request, data);
  struct v4l2_buffer *buffer = data;
  switch ((unsigned)request) {
  case VIDIOC_QUERYCAP:
    ((struct v4l2_capability *)data)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
    return 0;
  case VIDIOC_G_INPUT: return *(int *)data = 0;
  case VIDIOC_G_FMT: ((struct v4l2_format *)data)->fmt.pix = format; return 0;
  case VIDIOC_S_FMT: choose(&((struct v4l2_format *)data)->fmt.pix); return 0;
  case VIDIOC_G_PARM:
    ((struct v4l2_streamparm *)data)->parm.capture.timeperframe = (struct v4l2_fract){1, 25};
    return 0;
  case VIDIOC_REQBUFS: ((struct v4l2_requestbuffers *)data)->count = BUFFERS; return 0;
  case VIDIOC_QUERYBUF:
    buffer->length = BUFFER_BYTES, buffer->m.offset = buffer->index * BUFFER_BYTES;
    return 0;
  case VIDIOC_DQBUF: return next_frame(buffer);
  case VIDIOC_ENUMINPUT: case VIDIOC_S_INPUT: case VIDIOC_QBUF: return 0;
  case VIDIOC_STREAMON: case VIDIOC_STREAMOFF: return 0;
  default: return errno = ENOTTY, -1;
  }
}
