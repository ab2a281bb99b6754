/** Eight tools that let an agent check an application under development, and do nothing else. */
@Internal
@NullMarked
package dev.bridle.toolset.locked;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
