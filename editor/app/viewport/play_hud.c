#include "app/viewport/play_hud.h"

#include "schema/schemas.h"
#include "sim/player/contact.h"

#define MARGIN 18.0F
#define HIT_SECONDS 0.3
#define HURT_SECONDS 0.5
#define NEWS_SECONDS 2.5
#define HINT_SECONDS 6.0

static const GdkRGBA white = {1, 1, 1, 1}, dim = {1, 1, 1, 0.55F},
                     shade = {0.06F, 0.07F, 0.09F, 0.66F}, red = {1, 0.3F, 0.25F, 1},
                     green = {0.42F, 0.87F, 0.5F, 1};

G_DECLARE_FINAL_TYPE(CwPlayHud, cw_play_hud, CW, PLAY_HUD, GtkWidget)

struct _CwPlayHud {
  GtkWidget parent;
  CwPlaytest *playtest;
  double hit_until, hurt_until, news_until, text_until;
  const char *text; /* of a message */
  bool killed;
  char *news;
  const char *death_cause;
  GArray *present; /* the numbers of a shared game's players, as last told */
};

G_DEFINE_FINAL_TYPE(CwPlayHud, cw_play_hud, GTK_TYPE_WIDGET)

/* Takes the text over. */
static void tell(CwPlayHud *self, char *news) {
  g_free(self->news);
  self->news = news;
  self->news_until = self->playtest->time + NEWS_SECONDS;
}

static void tell_of_pickup(CwPlayHud *self, const CwEvent *event) {
  g_autofree char *name = cw_readable_name(event->name);
  tell(self, event->text          ? g_strdup_printf(_("Picked up the %s key"), event->text)
             : event->amount == 0 ? g_strdup_printf(_("Picked up %s"), name)
             : g_str_equal(event->name, "health")
                 ? g_strdup_printf(_("+%.0f health"), event->amount)
                 : g_strdup_printf(_("+%.0f for %s"), event->amount, name));
}

/* Numbers only rise, so the first difference from the last list tells who came or went. */
static void tell_of_others(CwPlayHud *self) {
  const CwSharedGame *game = self->playtest->shared;
  GArray *before = self->present, *now = self->present = g_array_new(FALSE, FALSE, sizeof(int));
  CW_EACH_RECORD (CwScore, score, game->board->scores)
    if (score->is_present)
      g_array_append_val(now, score->number);
  guint i = 0;
  while (i < MIN(before->len, now->len) &&
         g_array_index(before, int, i) == g_array_index(now, int, i))
    i++;
  if (i < before->len)
    tell(self, g_strdup_printf(_("Player %d has left"), g_array_index(before, int, i)));
  else if (i < now->len && g_array_index(now, int, i) > game->number)
    tell(self, g_strdup_printf(_("Player %u has joined"), g_array_index(now, guint, i)));
  g_array_unref(before);
}

/* A shared game goes on, so it has no card at its end. */
static void tell_of_outcome(CwPlayHud *self, const CwEvent *event) {
  if (event->kind == CW_EVENT_WON)
    tell(self, g_strdup_printf(_("The level is won, after %.1f s"), event->amount));
  else if (event->kind == CW_EVENT_LOST && self->playtest->run->arena->goals->len > 0)
    tell(self, g_strdup_printf(_("The level is lost, after %.1f s"), event->amount));
}

static void on_ticked(CwPlayHud *self) {
  const GArray *events = self->playtest->run->client->events;
  double now = self->playtest->time;
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    bool harm = event->kind == CW_EVENT_DAMAGE || event->kind == CW_EVENT_DEATH;
    if (harm && event->other == self->playtest->run->client->player.id) {
      self->hit_until = now + HIT_SECONDS;
      self->killed = event->kind == CW_EVENT_DEATH;
    } else if (harm && event->actor == self->playtest->run->client->player.id) {
      self->hurt_until = now + HURT_SECONDS;
      self->death_cause = event->name;
    } else if (event->kind == CW_EVENT_PICKUP &&
               event->actor == self->playtest->run->client->player.id) {
      tell_of_pickup(self, event);
    } else if (event->kind == CW_EVENT_ACTION && event->text) {
      self->text = event->text;
      self->text_until = now + event->amount;
    } else if (self->playtest->shared) {
      tell_of_outcome(self, event);
    }
  }
  if (self->playtest->shared)
    tell_of_others(self);
}

static void on_changed(CwPlayHud *self) {
  if (self->playtest->time == 0) {
    self->hit_until = self->hurt_until = self->news_until = self->text_until = 0;
    g_array_set_size(self->present, 0);
  }
  gtk_widget_set_visible(GTK_WIDGET(self), self->playtest->run != NULL);
}

static void fill(GtkSnapshot *snapshot, GdkRGBA color, float x, float y, float width,
                 float height) {
  gtk_snapshot_append_color(snapshot, &color, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void card(GtkSnapshot *snapshot, float x, float y, float width, float height) {
  GskRoundedRect rounded;
  gtk_snapshot_push_rounded_clip(
      snapshot,
      gsk_rounded_rect_init_from_rect(&rounded, &GRAPHENE_RECT_INIT(x, y, width, height), 8));
  fill(snapshot, shade, x, y, width, height);
  gtk_snapshot_pop(snapshot);
}

typedef struct {
  double size; /* in pixels */
  GdkRGBA color;
  float align; /* from 0, which starts at x, to 1, which ends there */
  bool on_card;
} Style;

/* `y` is its middle. Takes the text over. */
static void print(GtkWidget *widget, GtkSnapshot *snapshot, float x, float y, Style style,
                  char *taken) {
  g_autofree char *text = taken;
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
  pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, (gtk_widget_get_width(widget) - 3 * (int)MARGIN) * PANGO_SCALE);
  int width = 0, height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  graphene_point_t corner = {roundf(x - style.align * (float)width), roundf(y - (float)height / 2)};
  if (style.on_card)
    card(snapshot, corner.x - 10, corner.y - 4, (float)width + 20, (float)height + 8);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &corner);
  gtk_snapshot_append_layout(snapshot, layout, &style.color);
  gtk_snapshot_restore(snapshot);
}

static void draw_cross(GtkSnapshot *snapshot, GdkRGBA color, float angle, float gap, float length) {
  gtk_snapshot_save(snapshot);
  gtk_snapshot_rotate(snapshot, angle);
  for (int arm = 0; arm < 4; arm++) {
    fill(snapshot, shade, gap - 1, -2, length + 2, 4);
    fill(snapshot, color, gap, -1, length, 2);
    gtk_snapshot_rotate(snapshot, 90);
  }
  gtk_snapshot_restore(snapshot);
}

/* It stays on what a shot would hit, while recoil kicks the view. */
static void draw_crosshair(const CwPlayHud *self, GtkSnapshot *snapshot) {
  const CwPlayFrame *frame = &self->playtest->frame;
  double x = 0, y = 0;
  if (cw_playtest_view(self->playtest) == CW_PLAY_ISOMETRIC ||
      !cw_camera_project(&frame->camera, frame->aimed_at, &x, &y))
    return;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)round(x), (float)round(y)));
  draw_cross(snapshot, white, 0, 4, 6);
  if (frame->time < self->hit_until)
    draw_cross(snapshot, self->killed ? red : white, 45, 10, 9);
  gtk_snapshot_restore(snapshot);
}

static void draw_health(GtkWidget *widget, GtkSnapshot *snapshot, const CwClient *client,
                        float bottom) {
  const float bar = 110, fraction = (float)(client->player.health / client->arena->rules.health);
  card(snapshot, MARGIN, bottom - 48, bar + 88, 48);
  print(widget, snapshot, MARGIN + 62, bottom - 24, (Style){26, white, 1},
        g_strdup_printf("%.0f", ceil(client->player.health)));
  fill(snapshot, (GdkRGBA){1, 1, 1, 0.2F}, MARGIN + 74, bottom - 28, bar, 8);
  fill(snapshot, fraction > 0.3F ? green : red, MARGIN + 74, bottom - 28, bar * fraction, 8);
}

static void draw_weapons(GtkWidget *widget, GtkSnapshot *snapshot, const CwClient *client,
                         float right) {
  const float width = 170, row = 18;
  const CwPlayer *player = &client->player;
  const CwWeapon *weapon = cw_player_weapon(player, client->arena);
  const CwWeaponSlot *slot = &player->slots[player->slot];
  int count = 0;
  for (int i = 0; i < CW_MAX_CARRIED; i++)
    count += player->slots[i].weapon != NULL;
  if (!weapon)
    return;
  /* At the top, since the weapon in hand is at the bottom. */
  float y = MARGIN, bottom = y + 54 + row * (float)count;
  card(snapshot, right - width, y, width, bottom - y);
  for (int i = 0; i < CW_MAX_CARRIED; i++) {
    if (!player->slots[i].weapon)
      continue;
    g_autofree char *name = cw_readable_name(player->slots[i].weapon);
    y += row;
    print(widget, snapshot, right - width + 14, y - 2, (Style){13, i == player->slot ? white : dim},
          g_strdup_printf("%d  %s", i + 1, name));
  }
  print(widget, snapshot, right - 70, bottom - 24,
        (Style){26, slot->loaded > 0 || weapon->magazine == 0 ? white : red, 1},
        weapon->magazine > 0 ? g_strdup_printf("%d", slot->loaded) : g_strdup("∞"));
  if (weapon->magazine > 0)
    print(widget, snapshot, right - 64, bottom - 21, (Style){15, dim},
          g_strdup_printf("/ %d", slot->spare));
  float left =
      (float)(player->hands_wait * client->arena->tick_seconds / MAX(weapon->reload_time, 0.01));
  if (player->hands == CW_HANDS_RELOADING)
    fill(snapshot, white, right - width + 14, bottom - 8, (width - 28) * MAX(0, 1 - left), 3);
}

static void draw_keys(GtkWidget *widget, GtkSnapshot *snapshot, const CwClient *client,
                      float bottom) {
  const GPtrArray *keys = client->arena->wiring->keys;
  for (guint i = 0; i < keys->len && bottom > 2 * MARGIN; i++) {
    if (!cw_keys_have(&client->player.keys, (int)i))
      continue;
    CwColor color = cw_color(cw_key_look(keys->pdata[i])->color);
    print(widget, snapshot, MARGIN + 10, bottom - 13,
          (Style){14, {color.red, color.green, color.blue, 1}, 0, true},
          g_strdup_printf(_("● %s key"), (const char *)keys->pdata[i]));
    bottom -= 30;
  }
}

static void draw_players(GtkWidget *widget, GtkSnapshot *snapshot, const CwSharedGame *game) {
  const float width = 170, row = 20, bar = 50;
  int count = MIN(cw_scoreboard_count_present(game->board), CW_MOST_GUESTS + 1);
  float y = MARGIN - 2;
  card(snapshot, MARGIN, MARGIN, width, 16 + row * (float)count);
  CW_EACH_RECORD (CwScore, score, game->board->scores) {
    if (!score->is_present || count-- <= 0)
      continue;
    bool is_own = score->number == game->number;
    float health = (float)CLAMP(score->health / game->run->arena->rules.health, 0, 1);
    y += row;
    print(widget, snapshot, MARGIN + 14, y, (Style){13, is_own ? white : dim},
          g_strdup_printf(_("Player %d"), score->number));
    fill(snapshot, (GdkRGBA){1, 1, 1, 0.2F}, MARGIN + width - 14 - bar, y - 3, bar, 6);
    fill(snapshot, health > 0.3F ? green : red, MARGIN + width - 14 - bar, y - 3, bar * health, 6);
  }
}

/* What the use key would do, or else why the door ahead stays shut. */
static char *prompt_of(const CwPlaytest *playtest) {
  const CwPlayer *player = &playtest->run->client->player;
  CwScene scene = cw_playtest_scene(playtest);
  const CwActor *usable = cw_scene_usable(&scene, player->body.at, player->yaw);
  if (usable)
    return g_strdup(usable->kind == CW_ACTOR_SWITCH ? _("F  Use")
                    : usable->kind == CW_ACTOR_DOOR ? _("F  Open")
                                                    : _("F  Close"));
  CW_EACH_RECORD (CwActor, actor, playtest->frame.actors) {
    const CwPart *door = actor->kind == CW_ACTOR_DOOR ? cw_door_part(scene.arena, actor) : NULL;
    if (!door || !scene.arena->wiring->is_logic ||
        !cw_part_is_within(door, player->body.at, scene.arena->rules.height, CW_DOOR_REACH))
      continue;
    int key = cw_wiring_key_of(scene.arena->wiring, door);
    if (actor->flags & CW_ACTOR_LOCKED)
      return g_strdup(_("Locked"));
    if (key >= 0 && !cw_keys_have(&player->keys, key))
      return g_strdup_printf(_("Needs the %s key"), cw_part_text(door, CW_KEY_KEY));
    if (key < 0 && g_str_equal(cw_part_text(door, CW_KEY_OPENS), "wire"))
      return g_strdup(_("It opens from elsewhere"));
  }
  return NULL;
}

static char *message_of(const CwPlayHud *self) {
  const CwPlaytest *playtest = self->playtest;
  g_autofree char *cause = cw_readable_name(self->death_cause ? self->death_cause : "");
  if (playtest->run->client->player.health <= 0)
    return g_strdup_printf(_("You died: %s"), cause);
  if (playtest->frame.time < self->news_until)
    return g_strdup(self->news);
  if (playtest->replayed || playtest->frame.time > HINT_SECONDS || playtest->mode == CW_PLAY_PAUSED)
    return NULL;
  return g_strdup(cw_playtest_view(playtest) == CW_PLAY_ISOMETRIC
                      ? _("Click to walk or attack · V changes the view · Esc stops")
                      : _("WASD and the mouse · Tab frees the pointer · Esc stops"));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const CwPlayHud *self = CW_PLAY_HUD(widget);
  const CwPlaytest *playtest = self->playtest;
  if (!cw_playtest_has_camera(playtest))
    return;
  const CwClient *client = playtest->run->client;
  float width = (float)gtk_widget_get_width(widget), height = (float)gtk_widget_get_height(widget);
  float hurt = client->player.health > 0
                   ? (float)((self->hurt_until - playtest->frame.time) / HURT_SECONDS)
                   : 1;
  if (hurt > 0)
    fill(snapshot, (GdkRGBA){0.75F, 0.05F, 0.03F, 0.3F * hurt}, 0, 0, width, height);
  if (client->player.health > 0)
    draw_crosshair(self, snapshot);
  char *message = message_of(self);
  if (message)
    print(widget, snapshot, width / 2, 80, (Style){14, white, 0.5F, true}, message);
  /* In a pause the editor's own switches are in these corners. */
  if (playtest->mode == CW_PLAY_PAUSED)
    return;
  char *prompt = client->player.health > 0 ? prompt_of(playtest) : NULL;
  if (prompt)
    print(widget, snapshot, width / 2, 0.62F * height, (Style){15, white, 0.5F, true}, prompt);
  if (playtest->frame.time < self->text_until && *self->text)
    print(widget, snapshot, width / 2, 0.76F * height, (Style){18, white, 0.5F, true},
          g_strdup(self->text));
  draw_health(widget, snapshot, client, height - MARGIN);
  draw_keys(widget, snapshot, client, height - MARGIN - 54);
  draw_weapons(widget, snapshot, client, width - MARGIN);
  if (playtest->shared)
    draw_players(widget, snapshot, playtest->shared);
}

static void finalize(GObject *object) {
  g_free(CW_PLAY_HUD(object)->news);
  g_array_unref(CW_PLAY_HUD(object)->present);
  G_OBJECT_CLASS(cw_play_hud_parent_class)->finalize(object);
}

static void cw_play_hud_class_init(CwPlayHudClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  GTK_WIDGET_CLASS(class)->snapshot = snapshot;
}

static void cw_play_hud_init(CwPlayHud *self) {
  self->present = g_array_new(FALSE, FALSE, sizeof(int));
}

GtkWidget *cw_play_hud_new(CwWorkbench *workbench) {
  CwPlayHud *self =
      g_object_new(cw_play_hud_get_type(), "can-target", false, "visible", false, NULL);
  self->playtest = workbench->session->playtest;
  g_signal_connect_object(self->playtest, "ticked", G_CALLBACK(on_ticked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->playtest, "changed", G_CALLBACK(on_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(gtk_widget_queue_draw), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
