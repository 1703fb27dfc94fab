/* With -Db_pch=true an unoptimised build takes less than half the time. It is off by default, as it
 * hides missing includes. */

#include <CL/cl.h>
#include <gio/gio.h>
