/* Minimax approximations for float, found by the Remez exchange, with the constant term first.
 * Each comment gives the approximation, the interval of the polynomial's variable, and the largest
 * relative error of the left side with these rounded coefficients and exact arithmetic. */
#pragma once

/* e^r - 1 = r + r^2 P(r), on [-0.3469, 0.3469]: 2^-25.2. */
TABLE EXPM1[] = {0.49999997f, 0.16666548f, 0.04166735f, 0.008366895f, 0.0013915233f};

/* 2^r = 1 + r P(r), on [-0.501, 0.501]: 2^-25.0. */
TABLE EXP2[] = {0.6931472f, 0.24022658f, 0.055503733f, 0.009616772f, 0.0013383466f, 0.00015929992f};

/* 2^r = 1 + r P(r), on [-0.0314, 0.0314]: 2^-29.2. */
TABLE STEP_EXP2[] = {0.6931472f, 0.2402345f, 0.055502847f};

/* 2^(i / 16) */
TABLE EXP2_STEPS[] = {1.0f,       1.0442737f, 1.0905077f, 1.1387886f, 1.1892071f, 1.2418578f,
                      1.2968396f, 1.3542556f, 1.4142135f, 1.4768262f, 1.5422108f, 1.6104903f,
                      1.6817929f, 1.7562522f, 1.8340081f, 1.9152066f};

/* What rounding took from each of those, relative to it. */
TABLE EXP2_STEP_ERRORS[] = {
    0.0f,           4.628547e-08f,  -1.19921575e-08f, 4.7297824e-08f, 3.193418e-08f,
    3.6210572e-08f, -3.099072e-08f, -7.475213e-09f,   1.7114271e-08f, -3.0476834e-08f,
    5.233334e-09f,  6.1075918e-09f, -1.4719605e-08f,  -5.258795e-09f, -6.1282597e-09f,
    5.1406093e-09f};

/* sinh r = r + r^3 P(r^2), on [0, 0.1204]: 2^-26.2. */
TABLE SINH[] = {0.16666543f, 0.008366553f};

/* cosh r = 1 + r^2 P(r^2), on [0, 0.1204]: 2^-33.3. */
TABLE COSH[] = {0.5f, 0.04166646f, 0.0013935453f};

/* log(1 + f) = f + f^2 P(f), on [-0.25, 0.5]: 2^-23.9. */
TABLE LOG[] = {-0.5000006f, 0.33333534f, -0.24993749f, 0.19977976f,
               -0.1681714f, 0.14972776f, -0.12091013f, 0.054557767f};

/* 2 atanh(s) / log 2 = 2s / log 2 + s^3 P(s^2), on [0, 0.04]: 2^-28.4. */
TABLE WIDE_LOG2[] = {0.96180075f, 0.57646847f, 0.43803585f};

/* sin r = r + r^3 P(r^2), on [0, 2.499]: 2^-27.1. */
TABLE SIN[] = {-0.1666666f, 0.0083330665f, -0.00019809435f, 2.605113e-06f};

/* sin r = r + r^3 P(r^2), on [0, 0.6327]: 2^-27.8. */
TABLE OCTANT_SIN[] = {-0.16666654f, 0.008332104f, -0.00019507445f};

/* cos r = 1 + r^2 P(r^2), on [0, 0.6327]: 2^-24.5. */
TABLE OCTANT_COS[] = {-0.49999875f, 0.041655164f, -0.001358365f};

/* asin s = s + s^3 P(s^2), on [0, 0.25]: 2^-27.6. */
TABLE ASIN[] = {0.16666752f, 0.074953094f, 0.045469113f, 0.02418518f, 0.04215725f};

/* atan t = t + t^3 P(t^2), on [0, 0.1716]: 2^-25.5. */
TABLE ATAN[] = {-0.3333295f, 0.19977729f, -0.13877828f, 0.08054092f};

/* erf x = x P(x^2) / Q(x^2), on [0, 15.02]: 2^-24.2. */
TABLE ERF_ABOVE[] = {1.1283791f,   0.1887707f,     0.052571893f,
                     0.003705582f, 0.00028534155f, 2.0872014e-06f};
TABLE ERF_BELOW[] = {1.0f, 0.50062644f, 0.11346877f, 0.014848395f, 0.0011512833f, 3.8497958e-05f};

/* e^(x^2) erfc x = P(x) / Q(x), on [0, 10.25]: 2^-26.4. */
TABLE ERFC_ABOVE[] = {1.0f, 1.2376628f, 0.730716f, 0.22875236f, 0.032680444f};
TABLE ERFC_BELOW[] = {1.0f, 2.3660424f, 2.400501f, 1.3236915f, 0.4054793f, 0.057923887f};

/* gamma w = (w / e)^(w - 1/2) P(w - 1) / Q(w - 1), on [0, 44]: 2^-24.9. */
TABLE GAMMA_ABOVE[] = {1.6487212f, 3.449091f, 2.420787f, 0.582418f};
TABLE GAMMA_BELOW[] = {1.0f, 2.169194f, 1.5603356f, 0.38308233f};

/* lgamma(v + 1) = v (v - 1) P(v) / Q(v), on [0, 7]: 2^-22.2. */
TABLE LGAMMA_ABOVE[] = {0.57721555f, 0.5909981f, 0.13555506f, 0.00528318f};
TABLE LGAMMA_BELOW[] = {1.0f, 1.4487526f, 0.58122486f, 0.06506206f, 0.0012238369f};

/* lgamma x = (x - 1/2)(log x - 1) + (log(2 pi) - 1) / 2 + P(1 / x^2) / x, on [0, 0.01562]: 2^-33.5.
 */
TABLE STIRLING[] = {0.08333324f, -0.0027598022f};

/* log2(1 + f) = f P(f), on [-0.25, 0.5]: 2^-21.5. */
TABLE QUICK_LOG2[] = {1.4426953f,  -0.7213509f,  0.48084608f, -0.36033788f,
                      0.29013616f, -0.25063998f, 0.203164f,   -0.09464512f};

/* The binary digits of 1 / (2 pi), with the point after the first word. */
static constant bits TURNS_PER_RADIAN[] = {0x00000000, 0x28be60db, 0x9391054a, 0x7f09d5f4,
                                           0x7d4d3770, 0x36d8a566, 0x4f10e410};
