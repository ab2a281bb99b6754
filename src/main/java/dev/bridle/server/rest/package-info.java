/** Each tool as a route, and the OpenAPI document that describes them. */
@Internal
@NullMarked
package dev.bridle.server.rest;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
