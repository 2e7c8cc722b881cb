libmathematics_la_SOURCES += \
  %D%/label.c \
  %D%/label.h \
  %D%/label_walk.c \
  %D%/order.c \
  %D%/order.h \
  %D%/partition.c \
  %D%/space.c \
  %D%/space.h
