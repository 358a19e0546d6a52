#pragma once

#include <adwaita.h>

// Choosing files, and opening them in other applications. In a sandbox GTK asks the portals.

typedef enum {
  SalonChoiceFiles,
  SalonChoiceFolder,
  /// The dialog asks before it lets a file be replaced.
  SalonChoiceDestination,
} SalonChoice;

/// `files` lists `GFile`s, and is NULL if the dialog was dismissed or has failed.
typedef void (*SalonChosenFunc)(void *data, GListModel *files, const char *failure);

/// `filter`, `folder` and `name` may be NULL.
void salon_choose(GtkWindow *parent, SalonChoice choice, const char *title, GtkFileFilter *filter,
                  GFile *folder, const char *name, SalonChosenFunc done, void *data);

/// `failure` is NULL unless something went wrong. A dismissed dialog is no failure.
typedef void (*SalonLaunchedFunc)(void *data, const char *failure);

/// Opens an address or a file in its default application.
void salon_launch(GtkWindow *parent, const char *uri, SalonLaunchedFunc done, void *data);
/// Shows a file in its folder. Before GTK 4.10 it only opens the folder.
void salon_launch_folder_of(GtkWindow *parent, GFile *file, SalonLaunchedFunc done, void *data);
/// Has the portal ask which application opens a file. Before GTK 4.12 the default one opens it.
void salon_launch_asking(GtkWindow *parent, GFile *file, SalonLaunchedFunc done, void *data);

/// Whether an error only says that the user has closed a dialog.
gboolean salon_is_dismissal(const GError *error);

// GTK's own dialog for choosing an application. It is deprecated, but without a portal there is no
// other.

/// The argument of the dialog's "response" signal.
extern const int SALON_RESPONSE_OK;
GtkWindow *salon_app_dialog_new(GtkWindow *parent, GFile *file);
/// The caller owns the result, which may be NULL.
GAppInfo *salon_app_dialog_get_app(GtkWindow *dialog);
