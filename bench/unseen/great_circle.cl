/* Distance and bearing from one place to many records, in doubles; the platform chooses
 * the groups. */
//! global 150001
//! in double 300002 random -85 85
//! out double 150001
//! out float 150001
//! value double 30.5
//! value double 71.25
//! tolerance 1e-5
typedef struct {
    double latitude, longitude;
} Place;
kernel void run(global const Place *places, global double *distance, global float *bearing,
                double latitude, double longitude) {
    int id = get_global_id(0);
    double from = radians(latitude), to = radians(places[id].latitude);
    double across = radians(places[id].longitude - longitude);
    double h = pow(sin((to - from) / 2), 2) + cos(from) * cos(to) * pow(sin(across / 2), 2);
    distance[id] = 2 * 6371.0 * asin(sqrt(h));
    bearing[id] = degrees(
        atan2(sin(across) * cos(to), cos(from) * sin(to) - sin(from) * cos(to) * cos(across)));
}
