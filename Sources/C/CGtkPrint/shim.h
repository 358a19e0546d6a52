// Only for its include path: the shim is what includes <gtk/gtkunixprint.h>.
