#define AL_ALEXT_PROTOTYPES
#include "audio/output.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fcntl.h>
#include <unistd.h>

/* What a wall leaves of a sound, and of its highs. */
#define MUFFLED_GAIN 0.45
#define MUFFLED_HIGHS 0.04

typedef struct {
  CwWave *wave;
  ALuint ids[2]; /* as it is, and mixed down; 0 until it is wanted */
  int users;
} Buffer;

typedef struct {
  ALuint id;
  Buffer *buffer; /* NULL while it is stopped */
  bool dry;
  double muffling;
} Source;

struct CwOutput {
  ALCdevice *device;
  ALCcontext *context;
  bool loopback, hrtf;
  Source sources[CW_OUTPUT_CHANNELS];
  GHashTable *buffers; /* CwWave -> Buffer */
  ALuint filter, effect, slot;
  CwReverb reverb;
};

static void use(const CwOutput *output) {
  if (alcGetThreadContext() != output->context)
    alcSetThreadContext(output->context);
}

static void buffer_free(void *data) {
  Buffer *buffer = data;
  alDeleteBuffers(2, buffer->ids);
  cw_wave_unref(buffer->wave);
  g_free(buffer);
}

/* Makes the context, or gives the device new attributes. */
static void configure(CwOutput *output) {
  ALCint attributes[] = {ALC_HRTF_SOFT,   output->hrtf,         ALC_FORMAT_CHANNELS_SOFT,
                         ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
                         ALC_FREQUENCY,   CW_OUTPUT_RATE,       0};
  if (!output->loopback)
    attributes[2] = 0;
  if (output->context)
    alcResetDeviceSOFT(output->device, attributes);
  else
    output->context = alcCreateContext(output->device, attributes);
}

static CwOutput *output_new(bool loopback) {
  ALCdevice *device = loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
  if (!device)
    return NULL;
  CwOutput *output = g_new(CwOutput, 1);
  *output = (CwOutput){device, .loopback = loopback};
  configure(output);
  if (!output->context) {
    alcCloseDevice(device);
    g_free(output);
    return NULL;
  }
  use(output);
  alDistanceModel(AL_NONE);
  for (int i = 0; i < CW_OUTPUT_CHANNELS; i++) {
    alGenSources(1, &output->sources[i].id);
    alSourcei(output->sources[i].id, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(output->sources[i].id, AL_AUXILIARY_SEND_FILTER_GAIN_AUTO, AL_FALSE);
  }
  alGenFilters(1, &output->filter);
  alFilteri(output->filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
  alGenEffects(1, &output->effect);
  alEffecti(output->effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
  alGenAuxiliaryEffectSlots(1, &output->slot);
  output->buffers = g_hash_table_new_full(NULL, NULL, NULL, buffer_free);
  return output;
}

CwOutput *cw_output_open(GError **error) {
  /* ALSA, PulseAudio and JACK each report to the terminal that they found nothing, and no setting
   * stops them all. */
  int terminal = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0),
      nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (terminal >= 0 && nowhere >= 0)
    dup2(nowhere, STDERR_FILENO);
  CwOutput *output = output_new(false);
  if (terminal >= 0) {
    dup2(terminal, STDERR_FILENO);
    close(terminal);
  }
  if (nowhere >= 0)
    close(nowhere);
  return output ? output : cw_fail_null(error, CW_ERROR_UNAVAILABLE, _("there is no sound device"));
}

CwOutput *cw_output_open_loopback(GError **error) {
  CwOutput *output = output_new(true);
  return output ? output
                : cw_fail_null(error, CW_ERROR_UNAVAILABLE, _("OpenAL has no loopback device"));
}

void cw_output_free(CwOutput *output) {
  if (!output)
    return;
  use(output);
  for (int i = 0; i < CW_OUTPUT_CHANNELS; i++)
    alDeleteSources(1, &output->sources[i].id);
  g_hash_table_unref(output->buffers);
  alDeleteAuxiliaryEffectSlots(1, &output->slot);
  alDeleteEffects(1, &output->effect);
  alDeleteFilters(1, &output->filter);
  alcSetThreadContext(NULL);
  alcDestroyContext(output->context);
  alcCloseDevice(output->device);
  g_free(output);
}

void cw_output_render(CwOutput *output, float *frames, size_t count) {
  alcRenderSamplesSOFT(output->device, frames, (ALCsizei)count);
}

void cw_output_set_hrtf(CwOutput *output, bool on) {
  if (on == output->hrtf)
    return;
  output->hrtf = on;
  configure(output);
}

void cw_output_set_volume(CwOutput *output, double volume) {
  use(output);
  alListenerf(AL_GAIN, (float)volume);
}

void cw_output_set_reverb(CwOutput *output, CwReverb reverb) {
  const CwReverb *old = &output->reverb;
  if (fabs(old->gain - reverb.gain) + fabs(old->decay - reverb.decay) < 1e-3)
    return;
  use(output);
  output->reverb = reverb;
  alEffectf(output->effect, AL_REVERB_GAIN, (float)reverb.gain);
  alEffectf(output->effect, AL_REVERB_DECAY_TIME, (float)reverb.decay);
  alEffectf(output->effect, AL_REVERB_DECAY_HFRATIO, (float)reverb.brightness);
  alEffectf(output->effect, AL_REVERB_REFLECTIONS_GAIN, 0.35F);
  alEffectf(output->effect, AL_REVERB_REFLECTIONS_DELAY, (float)reverb.delay);
  alAuxiliaryEffectSloti(output->slot, AL_EFFECTSLOT_EFFECT, (ALint)output->effect);
}

static ALuint upload(const CwWave *wave) {
  ALuint id = 0;
  alGenBuffers(1, &id);
  alBufferData(id, wave->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, wave->samples,
               (ALsizei)(wave->frames * (size_t)wave->channels * sizeof(int16_t)), wave->rate);
  return id;
}

static ALuint attach_buffer(CwOutput *output, Source *source, const CwTake *take) {
  Buffer *buffer = g_hash_table_lookup(output->buffers, take->wave);
  if (!buffer) {
    buffer = g_new0(Buffer, 1);
    buffer->wave = cw_wave_ref(take->wave);
    g_hash_table_insert(output->buffers, buffer->wave, buffer);
  }
  bool mix = take->positioned && take->wave->channels > 1;
  if (!buffer->ids[mix]) {
    g_autoptr(CwWave) wave = mix ? cw_wave_mixed_down(take->wave) : cw_wave_ref(take->wave);
    buffer->ids[mix] = upload(wave);
  }
  buffer->users++;
  source->buffer = buffer;
  return buffer->ids[mix];
}

/* A source keeps a copy of the filter, so one serves them all. */
static void muffle(const CwOutput *output, Source *source, double muffling) {
  source->muffling = muffling;
  alFilterf(output->filter, AL_LOWPASS_GAIN, (float)pow(MUFFLED_GAIN, muffling));
  alFilterf(output->filter, AL_LOWPASS_GAINHF, (float)pow(MUFFLED_HIGHS, muffling));
  alSourcei(source->id, AL_DIRECT_FILTER, (ALint)output->filter);
  alSource3i(source->id, AL_AUXILIARY_SEND_FILTER,
             source->dry ? AL_EFFECTSLOT_NULL : (ALint)output->slot, 0, (ALint)output->filter);
}

void cw_output_set(CwOutput *output, int channel, const CwSourceSettings *state) {
  Source *source = &output->sources[channel];
  use(output);
  alSource3f(source->id, AL_POSITION, (float)state->at.x, (float)state->at.y, (float)state->at.z);
  alSource3f(source->id, AL_VELOCITY, (float)state->velocity.x, (float)state->velocity.y,
             (float)state->velocity.z);
  alSourcef(source->id, AL_GAIN, (float)state->gain);
  alSourcef(source->id, AL_PITCH, (float)state->pitch);
  if (state->muffling != source->muffling)
    muffle(output, source, state->muffling);
}

void cw_output_start(CwOutput *output, int channel, const CwTake *take,
                     const CwSourceSettings *state) {
  Source *source = &output->sources[channel];
  cw_output_stop(output, channel);
  source->dry = take->dry;
  muffle(output, source, state->muffling);
  alSourcei(source->id, AL_BUFFER, (ALint)attach_buffer(output, source, take));
  alSourcei(source->id, AL_LOOPING, take->loops);
  alSourcei(source->id, AL_SAMPLE_OFFSET,
            (ALint)((size_t)(take->offset * take->wave->rate) % take->wave->frames));
  cw_output_set(output, channel, state);
  alSourcePlay(source->id);
}

void cw_output_stop(CwOutput *output, int channel) {
  Source *source = &output->sources[channel];
  use(output);
  if (!source->buffer)
    return;
  alSourceStop(source->id);
  alSourcei(source->id, AL_BUFFER, 0);
  source->buffer->users--;
  source->buffer = NULL;
}

bool cw_output_is_playing(CwOutput *output, int channel) {
  ALint state = 0;
  use(output);
  alGetSourcei(output->sources[channel].id, AL_SOURCE_STATE, &state);
  return state == AL_PLAYING;
}

static gboolean is_unused(void *wave, void *buffer, void *unused) {
  return ((const Buffer *)buffer)->users == 0;
}

void cw_output_sweep(CwOutput *output) {
  use(output);
  g_hash_table_foreach_remove(output->buffers, is_unused, NULL);
}
