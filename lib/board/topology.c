/* The topologies that are known: the built-in ones, then those that the program has registered.
 * Several may share a name if their sizes have different numbers of parts. */
#include <pthread.h>
#include <string.h>

#include "base/ascii.h"
#include "board/builder.h"

enum { MAX_REGISTERED = 256 };

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static const bg_topology *registered[MAX_REGISTERED];

static const bg_topology *topology_at(int index)
{
    for (const bg_topology *builtin = builtin_topologies; builtin->name; builtin++)
        if (index-- == 0)
            return builtin;
    return index >= 0 && index < MAX_REGISTERED ? registered[index] : NULL;
}

const bg_topology *bg_topology_at(int index)
{
    if (index < 0)
        return NULL;
    pthread_mutex_lock(&registry_lock);
    const bg_topology *topology = topology_at(index);
    pthread_mutex_unlock(&registry_lock);
    return topology;
}

static bg_status add_topology(const bg_topology *topology, bg_error *error)
{
    for (int i = 0; topology_at(i); i++)
        if (ascii_same(topology_at(i)->name, topology->name) &&
            strlen(topology_at(i)->size) == strlen(topology->size))
            return fail(error, BG_ERROR_ARGUMENT, "there is already a topology '%s %s'",
                        topology->name, topology->size);
    for (int i = 0; i < MAX_REGISTERED; i++) {
        if (!registered[i]) {
            registered[i] = topology;
            return BG_OK;
        }
    }
    return fail(error, BG_ERROR_LIMIT, "no more than %d topologies can be registered",
                MAX_REGISTERED);
}

static bool is_size_form(const char *size)
{
    size_t length = size ? strlen(size) : 0;
    return length == 1 || (length == 3 && size[1] == 'x') ||
           (length == 5 && size[1] == 'x' && size[3] == 'x');
}

bg_status bg_topology_register(const bg_topology *topology, bg_error *error)
{
    TRY(check_reserved(topology, error));
    const char *name = topology->name;
    if (!name || !*name || name[strcspn(name, " \t\n#,()./")])
        return fail(error, BG_ERROR_ARGUMENT, "a topology's name must be one word");
    if (!is_size_form(topology->size) || !topology->build || !lattice_of(topology->lattice))
        return fail(error, BG_ERROR_ARGUMENT,
                    "the topology '%s' needs a lattice, a build function and a size such as WxH",
                    name);
    pthread_mutex_lock(&registry_lock);
    bg_status status = add_topology(topology, error);
    pthread_mutex_unlock(&registry_lock);
    return status;
}
