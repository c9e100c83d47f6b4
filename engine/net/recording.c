#include "net/recording.h"

#include "base/file.h"
#include "base/json.h"
#include "base/layout.h"

#define FORMAT "causeway-recording"
#define VERSION 3

const CwField cw_channel_fields[] = {
    {"latency", CW_FIELD_NUMBER, N_("Latency"), N_("The time to the server and back"), "0", 0, 1000,
     "ms"},
    {"jitter", CW_FIELD_NUMBER, N_("Jitter"),
     N_("The most that a message is delayed further, which reorders them"), "0", 0, 250, "ms"},
    {"loss", CW_FIELD_NUMBER, N_("Loss"), N_("The share of messages that never arrive"), "0", 0, 1},
    {"predict", CW_FIELD_BOOL, N_("Prediction"),
     N_("The client moves and fires at once, without waiting for the server"), "true"},
    {NULL},
};

static const CwField header_fields[] = {
    {"format", CW_FIELD_CHOICE, .choices = (const CwChoice[]){{FORMAT}, {NULL}}},
    {"version", CW_FIELD_INTEGER, .low = 1, .high = 1e9, .required = true},
    {"start", CW_FIELD_INTEGER, .high = CW_MAX_ID},
    {"at", CW_FIELD_POINT},
    {"yaw", CW_FIELD_NUMBER, .low = -3600, .high = 3600},
    {"weapon", CW_FIELD_TEXT},
    {"invulnerable", CW_FIELD_BOOL},
    {"ghost", CW_FIELD_BOOL},
    {"tick_rate", CW_FIELD_INTEGER, .initial = "60", .low = 10, .high = 1000},
    {"seed", CW_FIELD_INTEGER, .initial = "1", .high = UINT32_MAX},
    {"state", CW_FIELD_MAP},
    {"ticks", CW_FIELD_INTEGER, .high = CW_LONGEST_RUN * CW_TICK_RATE, .required = true},
    {"state_hash", CW_FIELD_TEXT},
    {NULL},
};

static const CwField cue_fields[] = {
    {"time", CW_FIELD_NUMBER, .high = CW_LONGEST_RUN},
    {"forward", CW_FIELD_NUMBER, .low = -1, .high = 1},
    {"right", CW_FIELD_NUMBER, .low = -1, .high = 1},
    {"turn", CW_FIELD_NUMBER, .low = -1e9, .high = 1e9},
    {"look", CW_FIELD_NUMBER, .low = -1e9, .high = 1e9},
    {"fire", CW_FIELD_BOOL},
    {"jump", CW_FIELD_BOOL},
    {"reload", CW_FIELD_BOOL},
    {"weapon", CW_FIELD_INTEGER, .high = CW_MAX_CARRIED},
    {"use", CW_FIELD_BOOL},
    {"alt_fire", CW_FIELD_BOOL},
    {NULL},
};

static double number_or(const CwValue *values, const char *key, double otherwise) {
  return cw_value_get(values, key) ? cw_value_get_number(values, key) : otherwise;
}

CwChannelSettings cw_channel_settings_with(CwChannelSettings channel, const CwValue *values) {
  return (CwChannelSettings){
      number_or(values, "latency", channel.latency), number_or(values, "jitter", channel.jitter),
      number_or(values, "loss", channel.loss),
      cw_value_get(values, CW_KEY_PREDICT) ? cw_value_get_bool(values, CW_KEY_PREDICT)
                                           : channel.predict};
}

CwValue *cw_channel_settings_values(CwChannelSettings channel) {
  CwValue *values = cw_value_new_map();
  cw_value_set_number(values, "latency", channel.latency);
  cw_value_set_number(values, "jitter", channel.jitter);
  cw_value_set_number(values, "loss", channel.loss);
  cw_value_set_bool(values, "predict", channel.predict);
  return values;
}

static bool same_channel(CwChannelSettings a, CwChannelSettings b) {
  return a.latency == b.latency && a.jitter == b.jitter && a.loss == b.loss &&
         a.predict == b.predict;
}

CwRecording *cw_recording_new(const CwSetup *setup, CwChannelSettings channel) {
  CwRecording *recording = g_new(CwRecording, 1);
  *recording = (CwRecording){*setup, g_array_new(FALSE, FALSE, sizeof(CwCue))};
  recording->setup.state = cw_value_ref(setup->state);
  recording->setup.bakes = recording->setup.navmeshes = NULL;
  g_array_append_vals(recording->cues, &(CwCue){.channel = channel}, 1);
  return recording;
}

CwRecording *cw_recording_copy(const CwRecording *recording) {
  CwRecording *copy = g_memdup2(recording, sizeof *recording);
  copy->setup.state = cw_value_ref(recording->setup.state);
  copy->cues = g_array_copy(recording->cues);
  return copy;
}

void cw_recording_free(CwRecording *recording) {
  if (!recording)
    return;
  cw_value_unref((CwValue *)recording->setup.state);
  g_array_unref(recording->cues);
  g_free(recording);
}

static CwCue *last_cue(const CwRecording *recording) {
  return &g_array_index(recording->cues, CwCue, recording->cues->len - 1);
}

static void add_cue(CwRecording *recording, CwCue cue) {
  CwCue *last = last_cue(recording);
  if (last->tick == cue.tick)
    *last = cue;
  else if (!same_channel(last->channel, cue.channel) ||
           cw_layout_changes(cw_input_layout, &last->input, &cue.input))
    g_array_append_val(recording->cues, cue);
}

void cw_recording_add(CwRecording *recording, CwInput input, CwChannelSettings channel) {
  add_cue(recording, (CwCue){recording->ticks++, input, channel});
}

const CwCue *cw_recording_cue(const CwRecording *recording, uint32_t tick) {
  guint low = 0, high = recording->cues->len;
  while (high - low > 1) {
    guint middle = (low + high) / 2;
    *(g_array_index(recording->cues, CwCue, middle).tick <= tick ? &low : &high) = middle;
  }
  return &g_array_index(recording->cues, CwCue, low);
}

static int version_of(const CwRecording *recording) {
  if (recording->has_npcs && !recording->setup.fixed_props)
    return VERSION;
  bool is_later = recording->has_pushes;
  for (guint i = 0; i < recording->cues->len; i++) {
    const CwInput *input = &g_array_index(recording->cues, CwCue, i).input;
    is_later |= input->use || input->alt_fire;
  }
  return is_later ? 2 : 1;
}

const char *cw_recording_why_differs(const CwRecording *recorded, const CwRecording *replayed) {
  return replayed->has_npcs && !recorded->has_npcs
             ? _("it was recorded under earlier rules for NPCs, who now give way, go round jams "
                 "and take cover")
             : _("the level or the settings differ from that run's");
}

static CwValue *header_of(const CwRecording *recording) {
  const CwSetup *setup = &recording->setup;
  CwValue *header = cw_value_new_map();
  cw_value_set_text(header, "format", FORMAT);
  cw_value_set_number(header, "version", version_of(recording));
  cw_value_set_number(header, "start", setup->start);
  if (setup->elsewhere) {
    cw_value_set_point(header, "at", setup->at);
    cw_value_set_number(header, "yaw", setup->yaw);
  }
  if (setup->weapon)
    cw_value_set_text(header, "weapon", setup->weapon);
  cw_value_set_bool(header, "invulnerable", setup->invulnerable);
  if (setup->ghost)
    cw_value_set_bool(header, "ghost", true);
  cw_value_set_number(header, "tick_rate", setup->tick_rate);
  cw_value_set_number(header, "seed", setup->seed);
  cw_value_set(header, "state", cw_value_ref(setup->state));
  cw_value_set_number(header, "ticks", recording->ticks);
  cw_value_set_text(header, "state_hash", recording->state_hash);
  return header;
}

static CwValue *line_of(const CwCue *cue, double rate, bool with_channel) {
  const CwInput *input = &cue->input;
  const double numbers[] = {cue->tick / rate,   input->forward, input->right,   input->turn * rate,
                            input->look * rate, input->fire,    input->jump,    input->reload,
                            input->weapon,      input->use,     input->alt_fire};
  G_STATIC_ASSERT(G_N_ELEMENTS(numbers) == G_N_ELEMENTS(cue_fields) - 1);
  CwValue *line = with_channel ? cw_channel_settings_values(cue->channel) : cw_value_new_map();
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
    if (numbers[i] != 0 || i == 0)
      cw_value_set(line, cue_fields[i].name,
                   cue_fields[i].kind == CW_FIELD_BOOL ? cw_value_new_bool(true)
                                                       : cw_value_new_number(numbers[i]));
  return line;
}

static void append_line(GString *text, CwValue *taken) {
  g_autoptr(CwValue) value = taken;
  g_autofree char *line = cw_json_format(value, 0);
  g_string_append_printf(text, "%s\n", g_strchomp(line));
}

char *cw_recording_format(const CwRecording *recording) {
  GString *text = g_string_new(NULL);
  append_line(text, header_of(recording));
  for (guint i = 0; i < recording->cues->len; i++) {
    const CwCue *cue = &g_array_index(recording->cues, CwCue, i);
    append_line(text, line_of(cue, recording->setup.tick_rate,
                              i == 0 || !same_channel(cue[-1].channel, cue->channel)));
  }
  return g_string_free(text, FALSE);
}

bool cw_recording_save(const CwRecording *recording, const char *path, GError **error) {
  g_autofree char *text = cw_recording_format(recording);
  return cw_file_write(path, text, strlen(text), error);
}

static bool read_header(CwRecording *recording, const CwValue *given, GError **error) {
  if (cw_value_get_number(given, CW_KEY_VERSION) > VERSION)
    return cw_fail(error, CW_ERROR_VERSION, _("it was recorded by a later version of Causeway"));
  g_autoptr(CwValue) checked =
      cw_fields_check(header_fields, NULL, given, CW_UNKNOWN_REFUSE, error);
  if (!checked)
    return false;
  g_autoptr(CwValue) header = cw_fields_complete(header_fields, checked);
  const char *weapon = cw_value_get_text(header, CW_KEY_WEAPON);
  recording->setup = (CwSetup){.start = (CwId)cw_value_get_number(header, CW_KEY_START),
                               .elsewhere = cw_value_get(header, CW_KEY_AT) != NULL,
                               .at = cw_value_get_point(header, CW_KEY_AT),
                               .yaw = cw_value_get_number(header, CW_KEY_YAW),
                               .weapon = *weapon ? g_intern_string(weapon) : NULL,
                               .invulnerable = cw_value_get_bool(header, CW_KEY_INVULNERABLE),
                               .ghost = cw_value_get_bool(header, "ghost"),
                               .fixed_props = cw_value_get_number(header, CW_KEY_VERSION) == 1,
                               .tick_rate = (int)cw_value_get_number(header, CW_KEY_TICK_RATE),
                               .seed = (uint32_t)cw_value_get_number(header, CW_KEY_SEED),
                               .state = cw_value_ref(cw_value_get(header, CW_KEY_STATE))};
  recording->has_pushes = !recording->setup.fixed_props;
  recording->has_npcs = cw_value_get_number(header, CW_KEY_VERSION) == VERSION;
  recording->ticks = (uint32_t)cw_value_get_number(header, CW_KEY_TICKS);
  g_strlcpy(recording->state_hash, cw_value_get_text(header, CW_KEY_STATE_HASH),
            sizeof recording->state_hash);
  return true;
}

static bool read_cue(CwRecording *recording, const CwValue *given, double *time, GError **error) {
  g_autoptr(CwValue) line =
      cw_fields_check(cue_fields, cw_channel_fields, given, CW_UNKNOWN_REFUSE, error);
  if (!line)
    return false;
  if (cw_value_get_number(line, CW_KEY_TIME) < *time)
    return cw_fail(error, CW_ERROR_INVALID, _("its time is before that of the line above, %g"),
                   *time);
  *time = cw_value_get_number(line, CW_KEY_TIME);
  double rate = recording->setup.tick_rate;
  CwInput input = {(float)cw_value_get_number(line, CW_KEY_FORWARD),
                   (float)cw_value_get_number(line, CW_KEY_RIGHT),
                   (float)(cw_value_get_number(line, CW_KEY_TURN) / rate),
                   (float)(cw_value_get_number(line, CW_KEY_LOOK) / rate),
                   cw_value_get_bool(line, CW_KEY_FIRE),
                   cw_value_get_bool(line, CW_KEY_JUMP),
                   cw_value_get_bool(line, CW_KEY_RELOAD),
                   (int)cw_value_get_number(line, CW_KEY_WEAPON),
                   cw_value_get_bool(line, CW_KEY_USE),
                   cw_value_get_bool(line, CW_KEY_ALT_FIRE)};
  add_cue(recording, (CwCue){(uint32_t)fmax(0, ceil(*time * rate - 1e-3)), input,
                             cw_channel_settings_with(last_cue(recording)->channel, line)});
  return true;
}

typedef struct {
  CwRecording *recording;
  double time;
  int lines;
} Reading;

static bool read_line(const CwValue *line, void *data, GError **error) {
  Reading *reading = data;
  if (cw_value_kind(line) == CW_VALUE_LIST) {
    for (size_t i = 0; i < cw_value_count(line); i++)
      if (!read_line(cw_value_item(line, i), data, error))
        return false;
    return true;
  }
  return reading->lines++ == 0 && cw_value_get(line, CW_KEY_FORMAT)
             ? read_header(reading->recording, line, error)
             : read_cue(reading->recording, line, &reading->time, error);
}

CwRecording *cw_recording_parse(const char *text, const char *name, GError **error) {
  CwSetup setup = cw_setup_default();
  g_autoptr(CwRecording) recording = cw_recording_new(&setup, (CwChannelSettings){.predict = true});
  return cw_json_parse_lines(text, name, read_line, &(Reading){recording}, error)
             ? g_steal_pointer(&recording)
             : NULL;
}

CwRecording *cw_recording_load(const char *path, GError **error) {
  g_autofree char *text = cw_file_read_text(path, NULL, error);
  return text ? cw_recording_parse(text, path, error) : NULL;
}
