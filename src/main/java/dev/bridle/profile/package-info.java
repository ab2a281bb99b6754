/** Profiles: a tenant's named defaults for a browser. */
@Internal
@NullMarked
package dev.bridle.profile;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
