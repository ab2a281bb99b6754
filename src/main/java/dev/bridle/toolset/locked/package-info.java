/** Eight tools that let an agent check an application under development, and do nothing else. */
@NullMarked
package dev.bridle.toolset.locked;

import org.jspecify.annotations.NullMarked;
