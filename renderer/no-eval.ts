import * as z from 'zod';

// Before any schema is made. Otherwise zod tries `new Function`, which the content security policy forbids and logs.
z.config({ jitless: true });
