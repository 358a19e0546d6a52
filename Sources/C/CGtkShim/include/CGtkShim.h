#pragma once

#include "salon-compat.h"
#include "salon-dialogs.h"
#include "salon-drag-drop.h"
#include "salon-files.h"
#include "salon-main-queue.h"
#include "salon-print.h"
#include "salon-split.h"
#include "salon-widgets.h"
#include "salon-x11.h"
